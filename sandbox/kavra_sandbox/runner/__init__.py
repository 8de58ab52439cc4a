"""The code that runs on the far side of the link: supervisor, zygote and child.

It is sent as source, so it imports only its siblings, the standard library, numpy and pyseccomp.
"""
