"""Tables small enough to work out by hand."""

from lab.schools.engine.model import MODEL
from lab.schools.engine.settings import Settings

# A road of five neighbourhoods, with a school and one group at each end.
ROAD = {
    "edges.csv": "source,target\na,b\nb,c\nc,d\nd,e\n",
    "population.csv": "node,group,count\na,red,6\nb,red,4\nd,blue,4\ne,blue,6\n",
    "schools.csv": "name,node,capacity\nWest,a,10\nEast,e,10\n",
}
# On the equator, where a hundredth of a degree is 1.112 km.
NODES = "node,name,lon,lat,tolerance\n" + "".join(
    f"{node},{node.upper()}ton,0.0{east},0,\n" for east, node in enumerate("abcde")
)


def road(**changes):
    tables = ROAD | {f"{name}.csv": text for name, text in changes.items()}
    return {name: text.encode() for name, text in tables.items() if text is not None}


def outcome(files, seed=0, **settings):
    settings = {"rounds": 2, "lotteries": 1, "links": 1} | settings
    return MODEL.run(Settings(**settings), MODEL.read(files), seed, lambda done, total: None)
