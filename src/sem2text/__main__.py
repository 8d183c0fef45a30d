import sys

from sem2text.cli import script

sys.exit(script())
