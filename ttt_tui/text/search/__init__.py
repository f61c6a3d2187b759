"""A search as text: names, a sentence for each step, an outline, a diagram, and Graphviz."""
