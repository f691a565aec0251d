[M2] (vivace)
#R R2,C3,M0,S2..5,B3..4,NM
#G 12
#N Café
#O The Vivace authors
#C A comment.
1 0 0 0 2
1 1 2 0 1
2 1 2 0 0
3 0 0 3 0
4 0 4 0 0
5 0 5 0 0
6 0 0 6 0
