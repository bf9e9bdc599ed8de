# DATA has graphs/test, graphs/train, graphs/reference.tsv and collections. ONLY picks sections of benches/run.py.
.PHONY: bench model pictures

$(VENV)/bench-ready: benches/requirements.txt $(VENV)/ready
	$(VENV)/bin/pip install --quiet -r $<
	@touch $@

target/bench/%: benches/%.c benches/timing.h include/deepgraphlet.h | library
	@mkdir -p $(@D)
	$(CC) -std=c99 $(STRICT) -Iinclude $< -o $@ $(LINK)

# The first release is a peer too. It is built from this repository's history.
FIRST_RELEASE := 37c139d

target/first-release/ready:
	@mkdir -p $(@D)
	git archive $(FIRST_RELEASE) | tar -x -C $(@D)
	@# It is no member of this workspace.
	echo '[workspace]' >> $(@D)/Cargo.toml
	cd $(@D) && $(CARGO) build --locked --release
	ln -sf libdeepgraphlet.so $(@D)/target/release/libdeepgraphlet.so.1
	ln -sf $(BUILT_RUNTIME)/$(RUNTIME_FILE) $(@D)/target/release/libonnxruntime.so.1
	@touch $@

bench: build $(VENV)/bench-ready $(addprefix target/bench/,embedding questions reading) target/first-release/ready
	$(if $(DATA),,$(error say where the graphs are: make bench DATA=dir))
	$(VENV)/bin/python benches/run.py "$(DATA)" $(ONLY)

HELD_BACK := epinions fb-pages ppi-interactome wiki-crocodile

model: build
	$(if $(DATA),,$(error say where the graphs are: make model DATA=dir))
	$(RELEASE)/deepgraphlet-train lgf --inputs vicinities --generated -o models/default.onnx \
	    $(sort $(wildcard $(DATA)/graphs/train/*.gz)) \
	    $(foreach graph,$(HELD_BACK),--validate $(DATA)/graphs/train/$(graph).txt.gz)

pictures: programs
	$(PYTHON) scripts/draw_graphlets.py src/graphlets/catalogue.rs docs/graphlets.svg
	$(PYTHON) scripts/draw_order_six.py src/graphlets/order_six.rs docs/graphlets-6.svg
	$(PYTHON) scripts/draw_triads.py $(RELEASE)/deepgraphlet docs/triads.svg
