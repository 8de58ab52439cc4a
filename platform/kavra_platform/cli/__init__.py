"""The `kavra` command. Each command reads its arguments, makes one call, and prints text."""
