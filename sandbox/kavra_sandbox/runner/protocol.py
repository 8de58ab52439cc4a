"""Constants that the worker, the supervisor and a child share."""

# A run may compute and sleep for this many times its CPU limit.
WALL_FACTOR = 3
MAX_OUTPUT_BYTES = 64 * 1024
MAX_REPORT_BYTES = 16 * 2**20
# The most runs of a series that share one child.
MAX_SERIES_RUNS = 200
# The most variables that are noted of a program's top level, or of one call.
MAX_VARIABLES = 40
# The type of the exception that ends a trial which has used up its time.
TRIAL_TIMEOUT = "TrialTimeout"
# Reported in place of a limit when a run's deadline passed while it waited for a core.
STARVED = "starved"
# Reported in place of a limit when the worker cancelled the run, by sending a frame with no parts.
CANCELLED = "cancelled"
# Reported as the limit when the calls' values, and not the prints, are too large.
REPORT_LIMIT = "report-limit"
# A low-priority run gets about a tenth of the CPU time that an ordinary process gets.
LOW_PRIORITY_NICE = 10

# Markers on a child's report pipe. The first two are written before any of the job's code runs.
CONFINED = b"confined\n"
# Starts the report of a run after which the child can take another job.
STATELESS = b"!"
# Ends the report of such a run.
FINISHED = b"\nfinished\n"

# In the calls' output, this stands before and after what each captured call prints.
CALL_BOUNDARY = "\0\x1e\0"
