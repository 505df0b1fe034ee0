# Prints which of the modules named as arguments this Python can import. Runs on Python 2.6 and later.
import json
import sys
import warnings

warnings.simplefilter("ignore")
sys.path = [entry for entry in sys.path if entry]  # the working directory must not answer
modules = {}
for name in sys.argv[1:]:
    try:
        modules[name] = {"version": str(getattr(__import__(name), "__version__", ""))}
    except Exception as error:
        modules[name] = {"error": "%s: %s" % (type(error).__name__, error)}
version = ".".join(str(part) for part in sys.version_info[:3])
print(json.dumps({"interpreter": sys.executable, "python": version, "modules": modules}))
