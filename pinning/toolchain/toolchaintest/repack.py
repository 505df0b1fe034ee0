"""Repacks what a conda environment holds as wheels, with their real versions and requirements.

Usage: PREFIX/bin/python repack.py WHEELHOUSE
"""
import glob
import json
import os
import re
import sys
import zipfile

import pkg_resources

site = "lib/python%d.%d/site-packages/" % sys.version_info[:2]
for path in glob.glob(sys.prefix + "/conda-meta/*.json"):
    with open(path) as record:
        package = json.load(record)
    distribution = pkg_resources.working_set.by_key.get(package["name"])
    if distribution is None:
        continue
    stem = "%s-%s" % (distribution.project_name.replace("-", "_"), package["version"])
    with zipfile.ZipFile("%s/%s-py2.py3-none-any.whl" % (sys.argv[1], stem), "w") as wheel:
        for name in package["files"]:
            source = os.path.join(sys.prefix, name)
            if re.search(r"\.pyc$|\.(dist|egg)-info|/ansible_test/|/modules/(cloud|network|windows)/", name) or not os.path.isfile(source):
                continue
            if name.startswith(site):
                wheel.write(source, name[len(site):])
            elif name.startswith("bin/ansible"):
                script = zipfile.ZipInfo(stem + ".data/scripts/" + name[len("bin/"):])
                script.external_attr = 0o100755 << 16
                with open(source, "rb") as original:
                    wheel.writestr(script, b"#!python\n" + original.read().split(b"\n", 1)[1])
        requires = "".join("Requires-Dist: %s\n" % requirement for requirement in distribution.requires())
        wheel.writestr(stem + ".dist-info/METADATA", "Metadata-Version: 2.1\nName: %s\nVersion: %s\n%s" % (distribution.project_name, package["version"], requires))
        wheel.writestr(stem + ".dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py2-none-any\nTag: py3-none-any\n")
        wheel.writestr(stem + ".dist-info/RECORD", "".join("%s,,\n" % name for name in wheel.namelist() + [stem + ".dist-info/RECORD"]))
