from django.dispatch import Signal

# Sent with `user`, in the transaction that stores a new password, by whatever way it was set.
password_changed = Signal()
