[M2] (vivace)
#R Drift
#G 12
#N Café
#O The Vivace authors
#C A comment.
#@ @RULE Drift
#@ @TABLE
#@ n_states:3
#@ neighborhood:vonNeumann
#@ symmetries:none
#@ var a={0,1,2}
#@ var b={a}
#@ var c={a}
#@ var d={a}
#@ var e={a}
#@ a,b,c,d,e,e
1 0 0 0 2
1 1 2 0 1
2 1 2 0 0
3 0 0 3 0
4 0 4 0 0
5 0 5 0 0
6 0 0 6 0
