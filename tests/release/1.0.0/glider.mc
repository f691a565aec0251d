[M2] (vivace)
#R B36/S23
#G 12
#N Café glider
#O The Vivace authors
#C First line.
#C Second line.
$$$$..*$...*$.***$
4 0 1 0 0
5 0 2 0 0
6 0 0 3 0
