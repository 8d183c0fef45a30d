# What makes a run safe to kill, and the next one able to go on. See docs/recovery.md.

import sys
from pathlib import Path

from sem2text.io import check_room
from sem2text.pipeline.recovery import guard_attempts
from sem2text.pipeline.recovery import join_working_folder
from sem2text.pipeline.lifeline import follow_lifeline

follow_lifeline()
try:
    join_working_folder(may_clear=workflow.is_main_process)
    check_room(Path.cwd(), 1 << 18)  # Snakemake's own writing would end in a traceback
except OSError as error:
    sys.exit(f"sem2text: {error}")
guard_attempts()
