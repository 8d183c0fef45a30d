"""Text from meaning representations."""
