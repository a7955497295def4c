"""A small HDDL problem with one plan, for tests to vary."""

DOMAIN = """\
; Thé for two
(define (domain kitchen)
  (:requirements :hierarchy :typing)
  (:types cup pot - vessel)
  (:predicates (full ?v - vessel) (clean ?v - vessel))
  (:task serve :parameters (?c - cup))
  (:method by-pouring
    :parameters (?c - cup ?p - vessel)
    :task (serve ?c)
    :precondition (not (full ?c))
    :subtasks (and (second (pour ?p ?c)) (first (wash ?c)))
    :ordering (and (< first second)))
  (:action wash :parameters (?v - vessel) :effect (clean ?v))
  (:action pour
    :parameters (?from ?to - vessel)
    :precondition (and (full ?from) (clean ?to))
    :effect (and (full ?to) (not (full ?from)))))
"""
PROBLEM = """\
(define (problem tea) (:domain kitchen)
  (:objects mug - cup teapot - pot)
  (:htn :ordered-subtasks (serve mug))
  (:init (full teapot))
  (:goal (full mug)))
"""
PLAN = """\
==>
0 wash mug
1 pour teapot mug
root 2
2 serve mug -> by-pouring 0 1
<=="""
