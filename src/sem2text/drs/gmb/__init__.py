"""The GMB's conditions, rewritten as the PMB writes them."""
