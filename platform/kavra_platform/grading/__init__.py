"""The queue of work that needs a sandbox, and the slots that do it.

Other apps define the kinds of work in their `queue_tasks.py`: see registry.py.
"""
