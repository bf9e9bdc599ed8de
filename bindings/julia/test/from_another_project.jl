# Runs the tests in a new project outside the checkout, set up as a user's would be:
# julia from_another_project.jl PREFIX
using Pkg

library = abspath(only(ARGS), "lib", "libdeepgraphlet.so.1")

# With no registry at all, Pkg would download one, though only standard libraries are needed.
Pkg.offline(true)
empty!(Pkg.Registry.DEFAULT_REGISTRIES)
ENV["JULIA_PKG_SERVER"] = ""

mktempdir() do project
    Pkg.activate(project; io=devnull)
    Pkg.develop(path=dirname(@__DIR__); io=devnull)
    write(joinpath(project, "LocalPreferences.toml"), "[DeepGraphlet]\nlibrary = $(repr(library))\n")
    # Compiling takes most of the time, so it is kept light.
    flags = `--project=$project --threads=3 --optimize=1`
    run(`$(Base.julia_cmd()) $flags $(joinpath(@__DIR__, "runtests.jl"))`)
end
