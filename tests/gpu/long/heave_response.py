"""Prints a floating cylinder's heave over the waves' amplitude, by Capytaine's linear theory.

Usage: heave_response.py RADIUS DRAUGHT DEPTH PERIOD...
"""

import math
import sys

import capytaine
from capytaine.bem.airy_waves import froude_krylov_force

DENSITY = 1000.0
GRAVITY = 9.81


def responses(radius, draught, depth, periods):
    mesh = capytaine.mesh_vertical_cylinder(length=2 * draught, radius=radius, resolution=(10, 48, 20))
    body = capytaine.FloatingBody(mesh=mesh.immersed_part())
    body.add_translation_dof(name="Heave")
    area = math.pi * radius**2
    solver = capytaine.BEMSolver()
    for period in periods:
        omega = 2 * math.pi / period
        water = {"body": body, "omega": omega, "water_depth": depth, "rho": DENSITY, "g": GRAVITY}
        radiated = solver.solve(capytaine.RadiationProblem(radiating_dof="Heave", **water))
        held = capytaine.DiffractionProblem(**water)
        force = solver.solve(held).forces["Heave"] + froude_krylov_force(held)["Heave"]
        stiffness = DENSITY * area * (GRAVITY - draught * omega**2)
        yield abs(force / (stiffness - radiated.forces["Heave"]))


if __name__ == "__main__":
    capytaine.set_logging("ERROR")
    numbers = [float(word) for word in sys.argv[1:]]
    print(*responses(*numbers[:3], numbers[3:]))
