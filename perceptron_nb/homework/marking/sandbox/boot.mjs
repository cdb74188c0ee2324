// Runs a Python script in Pyodide, on standard input and output: deno run boot.mjs SCRIPT [ARGUMENT]
// The working folder holds the runtime. Once that is loaded, Deno has no permission left at all.

import { pathToFileURL } from "node:url";

const [script, ...words] = Deno.args;

// These two stores need no permission, and would pass data from one student to the next. They work only
// if Deno has a folder for them, and it is given none. Stop if this Deno has found one anyway.
const cacheWorks = await (async () => caches.open("probe"))().then(() => true, () => false);
if (cacheWorks) throw new Error("Deno's cache storage is not switched off");

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const python = await loadPyodide({
  env: { HOME: "/tmp", PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
});
const packages = python.pyimport("site").getsitepackages()[0];
python.unpackArchive(Deno.readFileSync("numpy.zip"), "zip", { extractDir: packages });
const source = Deno.readTextFileSync(script);
Deno.permissions.revokeSync({ name: "read" });

python.setStdin({ read: (buffer) => Deno.stdin.readSync(buffer) ?? 0 });
python.setStdout({ write: (buffer) => Deno.stdout.writeSync(buffer) });
python.pyimport("sys").argv.extend(python.toPy(words));
python.runPython(source);
