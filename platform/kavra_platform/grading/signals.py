from django.dispatch import Signal

# Sent by a slot at each heartbeat and when it stops, from a thread that may use the database.
save_counters = Signal()
