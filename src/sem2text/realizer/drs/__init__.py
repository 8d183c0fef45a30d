"""The realizer for DRSs: what differs from MRS."""
