"""Reads the series of a .pvd file with VTK, and prints all of it as JSON."""

import json
import pathlib
import sys
from xml.etree import ElementTree

from vtkmodules.vtkFiltersCore import vtkCellCenters
from vtkmodules.vtkIOXML import vtkXMLGenericDataObjectReader


def read_state(path, time):
    """A row for each cell, which for particles is a vertex."""
    reader = vtkXMLGenericDataObjectReader()
    reader.SetFileName(str(path))
    reader.Update()
    data = reader.GetOutput()
    centers = vtkCellCenters()
    centers.SetInputData(data)
    centers.Update()
    rows = [{"at": centers.GetOutput().GetPoint(i)} for i in range(data.GetNumberOfCells())]
    for arrays in (data.GetPointData(), data.GetCellData()):
        for array in map(arrays.GetArray, range(arrays.GetNumberOfArrays())):
            for i, row in enumerate(rows):
                values = array.GetTuple(i)
                row[array.GetName()] = values if values[1:] else values[0]
    own_time = data.GetFieldData().GetArray("TimeValue").GetValue(0)
    return {"time": time, "own_time": own_time, "rows": rows}


def main():
    collection = pathlib.Path(sys.argv[1])
    states = [
        read_state(collection.parent / entry.get("file"), float(entry.get("timestep")))
        for entry in ElementTree.parse(collection).iter("DataSet")
    ]
    print(json.dumps(states, allow_nan=False))


if __name__ == "__main__":
    main()
