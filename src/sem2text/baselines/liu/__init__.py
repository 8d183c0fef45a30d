"""The models of Liu, Cohen and Lapata (2021): condition ordering, and generators from trees."""
