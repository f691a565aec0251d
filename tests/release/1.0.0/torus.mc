[M2] (vivace)
#R B3/S23:T8,6
#G 4
#N glider
#O Richard Guy
#C The smallest spaceship, c/4 diagonal.
$$$$$$$.*$
4 0 0 1 0
5 0 0 2 0
..*$***$
4 4 0 0 0
5 5 0 0 0
6 0 3 0 6
