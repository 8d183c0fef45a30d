"""The generator of Hajdik et al. (2019): a BiLSTM over a linearized DMRS."""
