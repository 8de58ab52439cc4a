"""`kavra preview`: a throwaway site that shows one upload, renewed at each save."""
