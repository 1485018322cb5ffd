"""CGAL's visible areas, in a process of their own: pyvispoly has no build for our Python, so this suits 3.13 too.

The first line read is JSON: the rings of a region, outermost first, and points in it. It is answered with the areas.
Each later line is answered with the CPU seconds that finding them all again took.
"""

import json
import sys
import time

import pyvispoly

rings, places = json.loads(sys.stdin.readline())
outline, *holes = (pyvispoly.Polygon([pyvispoly.Point(x, y) for x, y in ring]) for ring in rings)
region = pyvispoly.PolygonWithHoles(outline, holes)
compute = pyvispoly.VisibilityPolygonCalculator(region).compute_visibility_polygon
points = [pyvispoly.Point(x, y) for x, y in places]
print(json.dumps([float(compute(point).area()) for point in points]), flush=True)
for _ in sys.stdin:
    start = time.process_time()
    areas = [compute(point) for point in points]
    print(time.process_time() - start, flush=True)
    del areas
