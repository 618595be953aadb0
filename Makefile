BIN := .venv/bin
TUNE := $(BIN)/lexspec tune threads=1
# The values of `tune` and `tune-corpus` were found with Optuna's own Gaussian process.
OPTUNA_TUNE := $(TUNE) search.sampler._target_=optuna.samplers.GPSampler
SPECTRAL := hrswe1,hrswe2,hrswe3,rswe2,rswe3
OTHERS := diffusion,diffusion_plus,diffusion_entail,retrofit,counter_fit,signed_clusters,paragram,lear,attract_repel,post_specialize,explicit_retrofit
BRIEFLY := search.trials=4 model.epochs=1
# Users' lists have two relations, and are sparser than this one: a word's only pair must move it.
NOT_IN_LISTS := similar verb_group hypernym paraphrase derivation indirect_antonym thesaurus_antonym strength_power
AS_LISTS := lexicon.flat=true $(NOT_IN_LISTS:%=model.space.%=null) \
	model.space.alpha.high=0.4 model.space.synonym.low=0.6 model.space.antonym.low=0.8

# pip compiles nothing, so without Python's own cache every process would compile MLflow anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test check docs tune tune-recommended tune-corpus

run: .venv/.core
	$(BIN)/lexspec run

test: .venv/.installed
	$(BIN)/pytest -q -n 2

check: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	.ci/typecheck

docs: .venv/.core
	$(BIN)/python -m lexspec.pipeline.library.api_page > docs/api.md

# The core alone, at the pinned versions. Python compiles only the modules that it comes to import.
.venv/.core: requirements.txt pyproject.toml
	python3 -m venv .venv
	grep == requirements.txt > .venv/pins.txt
	$(BIN)/pip install -q --no-compile -c .venv/pins.txt -e .
	touch $@

.venv/.installed: requirements.txt pyproject.toml
	python3 -m venv .venv
	$(BIN)/pip install -q --no-compile -r requirements.txt
	touch $@

# The searches behind the shipped hyperparameters. Each resumes where it stopped.
tune: .venv/.installed
	$(OPTUNA_TUNE) model=$(SPECTRAL),attract_repel,hrswe_plus lexicon=omega_partial task=similarity,antonymy
	$(OPTUNA_TUNE) model=hrswe1,hrswe2,hrswe3,attract_repel lexicon=omega_partial task=simplification
	$(OPTUNA_TUNE) model=$(SPECTRAL),hrswe_plus,$(OTHERS) lexicon=wordnet task=similarity
	$(OPTUNA_TUNE) model=hrswe2,hrswe3,hrswe_plus lexicon=extended task=similarity
	$(OPTUNA_TUNE) model=lear,diffusion_entail lexicon=wordnet task=hyperlex
	$(OPTUNA_TUNE) model=diffusion_plus lexicon=wordnet,extended task=balanced search.trials=90
	$(OPTUNA_TUNE) model=diffusion_plus lexicon=extended $(AS_LISTS) task=balanced search.trials=35

tune-recommended: .venv/.installed
	$(TUNE) experiment=tune_recommended lexicon=wordnet,extended
	$(TUNE) experiment=tune_recommended_lists

tune-corpus: .venv/.installed
	$(OPTUNA_TUNE) --corpus "$(CORPUS)" model=joint_glove task=balanced search.trials=8 model.space.lam.low=0.1 model.space.lam.high=5.0
	$(OPTUNA_TUNE) --corpus "$(CORPUS)" model=rcm,r_net,c_net,rc_net,mlcm,hypervec task=relatedness $(BRIEFLY)
	$(OPTUNA_TUNE) --corpus "$(CORPUS)" model=hypervec task=hyperlex $(BRIEFLY)
