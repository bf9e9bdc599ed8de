# What we ship is linked against glibc 2.28, that of RHEL 8, so that it runs there and on anything newer.
# Only our own crate is linked anew for that: see build.rs.
OLD_SYSTEM := $(CURDIR)/target/old-system
OLD_ROOT := $(OLD_SYSTEM)/$(shell uname -m)-conda-linux-gnu/sysroot
CONDA_PLATFORM := linux-$(patsubst x86_64,64,$(shell uname -m))
SHIPPING_GOALS := $(filter dist archive wheel,$(MAKECMDGOALS))
CHECKING_GOALS := $(filter test test-packaging python-package test-python-package,$(MAKECMDGOALS))

# GCC's libraries are for linking, and for the tests that run our files on that glibc.
$(OLD_SYSTEM)/ready:
	rm -rf $(OLD_SYSTEM)
	micromamba create -qy -p $(OLD_SYSTEM) --override-channels -c conda-forge \
	    sysroot_$(CONDA_PLATFORM)=2.28 libgcc-ng=9 libstdcxx-ng=9
	ln -sr $(OLD_SYSTEM)/lib/libgcc_s.so.1 $(OLD_SYSTEM)/lib/libstdc++.so.6 $(OLD_ROOT)/lib64
	@touch $@

# Once it is there, every goal uses it, so that going from one goal to another builds nothing again.
HAS_OLD_SYSTEM := $(wildcard $(OLD_SYSTEM)/ready)
FETCHES_OLD_SYSTEM := $(and $(SHIPPING_GOALS)$(CHECKING_GOALS),$(shell command -v micromamba))

ifneq ($(HAS_OLD_SYSTEM)$(FETCHES_OLD_SYSTEM),)
export DEEPGRAPHLET_SYSROOT := $(OLD_ROOT)
library: | $(OLD_SYSTEM)/ready
else ifneq ($(SHIPPING_GOALS),)
$(warning micromamba is not on PATH, so the result will need this machine's glibc, not 2.28)
endif
