type: truth
prompt: Every matrix is square.
holds: false
