from random import Random

from lab.evacuation.engine.drills import Crowd
from lab.evacuation.engine.reading import read_room

HEADINGS = "kind,x,y,width,depth\n"
CORRIDOR = ("room,0,0,4,1.5", "exit,4,0,0,1.5")
"""Eight squares by three, with the last column as the exit."""


def room_of(*rows):
    return read_room({"room.csv": (HEADINGS + "\n".join(rows)).encode()})


def places(room, squares):
    return {room.grid.place(square) for square in squares}


def drill(room, starts, choose, seed=0):
    crowd = Crowd(room, len(starts), lambda: None)
    return crowd.drill([room.grid.square(*place) for place in starts], choose, Random(seed))
