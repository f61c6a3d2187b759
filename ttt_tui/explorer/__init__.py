"""The textbook searches, shown step by step, as a quiz or as a worksheet.

The searches
    textbook     minimax, alpha-beta and backward induction, with nothing added
    trees        what they search: the games from a board, or a tree of numbers
    reading      a tree of numbers, from text
    solution     every node's true value, and the limits on size
    methods      one record for each search, and how many nodes each visits

Their recording
    trace        one run of a search, which can be read at any step
    moment       what the search knew at one step, and the view of one node then
    depth_first, alphabeta, table
                 how each kind of search is recorded, and what it says and asks at a step

What is made from a recording
    model        the explorer: the step that is shown, and what can be done there
    quiz         about ten questions, with a score
    diagram      the tree as lines of text
    placing      where the nodes go, in the diagram and on the printed page
    code         the function with its running line, and the stack of calls
    counts       how many nodes each search visits, as a table and as bars
    outline, dot, worksheet, page
                 a finished search as an outline, for Graphviz, as homework and as HTML
"""
