"""The paper ring: a sensor that needs no drill and no solder, printed at true size."""
