"""Rewrites a copy of the workspace, in place, as the one crate `gridpuzzle`: flatten.py FOLDER.

The facade re-exports its items from other crates, which cargo-semver-checks does not follow. Once those crates are
private modules, it sees exactly what a user of the facade sees, wherever an item is defined.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Package = dict[str, Any]

FACADE = "gridpuzzle"


def module_of(package: Package) -> str:
    name: str = package["name"]
    return name.replace("-", "_")


def source_of(package: Package) -> Path:
    return Path(package["manifest_path"]).parent / "src"


def rewrite_paths(package: Package, members: list[Package]) -> None:
    siblings = re.compile(rf"\b({'|'.join(map(module_of, members))})\b")
    for file in source_of(package).rglob("*.rs"):
        text = file.read_text(encoding="utf-8")
        if package["name"] != FACADE:
            text = re.sub(r"\bcrate::", f"{module_of(package)}::", text).replace(
                f"${module_of(package)}", module_of(package)
            )
        file.write_text(siblings.sub(r"crate::members::\1", text), encoding="utf-8")


def manifest(facade: Package, packages: list[Package]) -> str:
    """Depends on all that any of the packages does, with every feature that any asks for."""
    wanted: dict[str, Package] = {}
    for dependency in (dependency for package in packages for dependency in package["dependencies"]):
        if dependency["kind"] is None and "path" not in dependency:
            merged = wanted.setdefault(dependency["name"], dependency)
            merged["features"] = sorted({*merged["features"], *dependency["features"]})
            merged["uses_default_features"] |= dependency["uses_default_features"]
    lines = ["[workspace]", "[package]", f'name = "{FACADE}"']
    lines += [f'{key} = "{facade[key]}"' for key in ["version", "edition"]]
    lines += ["[features]", *(f"{name} = []" for name in facade["features"])]
    for name, dependency in wanted.items():
        lines += [f"[dependencies.{name}]", f'version = "{dependency["req"]}"']
        lines += [f"features = {json.dumps(dependency['features'])}"]
        lines += [f"default-features = {json.dumps(dependency['uses_default_features'])}"]
    return "\n".join(lines) + "\n"


def main() -> None:
    os.chdir(sys.argv[1])
    metadata = json.loads(subprocess.check_output(["cargo", "metadata", "--no-deps", "--format-version", "1"]))
    published = [package for package in metadata["packages"] if package["publish"] != []]
    [facade] = [package for package in published if package["name"] == FACADE]
    members = [package for package in published if package is not facade]
    for package in published:
        rewrite_paths(package, members)
    modules = [f'#[path = "{source_of(member)}/lib.rs"] pub mod {module_of(member)};\n' for member in members]
    (source_of(facade) / "members.rs").write_text("".join(modules), encoding="utf-8")
    with (source_of(facade) / "lib.rs").open("a", encoding="utf-8") as root:
        root.write("mod members;\n")
    Path("Cargo.toml").write_text(manifest(facade, published), encoding="utf-8")


if __name__ == "__main__":
    main()
