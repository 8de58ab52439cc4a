from django.dispatch import Signal

# Sent by a slot at each heartbeat and when it stops, from a thread that may use the database.
save_counters = Signal()
# Sent at each heartbeat of each slot, for work that falls due with no request to start it.
enqueue_due_work = Signal()
# Sent every few seconds from a thread that grades nothing, so a receiver may wait for the network.
# It gives its database connection back first, with `core.pool.release`.
send_outboxes = Signal()
