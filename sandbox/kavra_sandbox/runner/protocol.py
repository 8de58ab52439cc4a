"""What the worker, the supervisor and a child agree on."""

WALL_FACTOR = 3
OUTPUT_BYTES = 64 * 1024
REPORT_BYTES = 16 * 2**20
# In the child of a series.
MOST_RUNS = 200
# In place of a limit: the clock ran out on a program that had neither computed nor slept enough.
STARVED = "starved"

# On a child's report pipe. The first two come before any of the job's code runs.
CONFINED = b"confined\n"
# Starts the first line of a run after which the child can take another job.
STATELESS = b"!"
# Ends such a run.
FINISHED = b"\nfinished\n"
