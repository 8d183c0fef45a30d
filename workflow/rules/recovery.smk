# What an interrupted run left behind is cleared before the next one starts. See docs/recovery.md.
