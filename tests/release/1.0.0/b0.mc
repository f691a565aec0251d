[M2] (vivace)
#R B03/S23
#G 1
#N glider
#O Richard Guy
#C The smallest spaceship, c/4 diagonal.
$$$$$$***$****$
4 0 0 1 0
5 0 0 2 0
.......*$.......*$.......*$
4 0 4 0 0
5 0 5 0 0
.*.*$*..*$*.**$
4 7 0 0 0
5 8 0 0 0
6 0 3 6 9
