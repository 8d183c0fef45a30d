"""What the Snakemake workflow needs beyond the stages themselves."""
