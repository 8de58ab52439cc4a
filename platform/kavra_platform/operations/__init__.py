"""Tools for running a site: backups, `kavra doctor`, metrics and the workers' status page."""
