# What makes a run safe to kill, and the next one able to go on. See docs/recovery.md.

from sem2text.pipeline.attempts import guard_attempts
from sem2text.pipeline.leftovers import join_working_folder
from sem2text.pipeline.lifeline import follow_lifeline

follow_lifeline()
join_working_folder(may_clear=workflow.is_main_process)
guard_attempts()
