"""What each subcommand does. `cli.py` holds their arguments."""
