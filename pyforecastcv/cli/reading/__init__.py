"""From a file as people save it to a dated table of numbers. Start with dataset.py."""
