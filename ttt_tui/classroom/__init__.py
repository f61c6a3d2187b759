"""Many engines at once: from a class's download to the marks in a gradebook.

classes, layouts, archives   from a download to each student's work
finder                       finds the engines in a folder or a zip, without running any
tables                       the results as a table and as CSV
reports                      a file with each student's report
gradebooks, exports          put the marks into a file from Canvas or Moodle
"""
