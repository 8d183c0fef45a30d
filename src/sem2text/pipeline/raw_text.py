"""The name by which workflow/rules/ace.smk runs `sample_matching`."""

from sem2text.pipeline.silver_entries import sample_matching

__all__ = ["sample_matching"]
