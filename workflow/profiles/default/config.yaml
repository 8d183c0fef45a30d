cores: all
# A killed job starts again without being asked; training then resumes from its checkpoint.
rerun-incomplete: true
# Otherwise the cause of a failure scrolls away above Snakemake's own account of it.
show-failed-logs: true
