"""The untrained embedding player of scripts/cases-study.sh. Its argument is the model's folder."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

# Cosines are multiplied by this before the softmax. It was fixed beforehand, and not tuned on these cases.
SHARPNESS = 20.0


class NearestOption:
    """A player that favours the option whose words are nearest in meaning to the case's text."""

    def __init__(self, model_folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(model_folder / "tokenizer.json"))
        options = onnxruntime.SessionOptions()
        # One thread needs no pool, which would spin between calls and slow the other models.
        options.intra_op_num_threads = 1
        self.model = onnxruntime.InferenceSession(model_folder / "onnx/model.onnx", options)
        self.option_vectors: dict[str, NDArray[np.float64]] = {}

    def answer(self, ask: dict[str, Any]) -> dict[str, Any]:
        (question,) = ask["questions"]
        options = [option["id"] for option in question["options"]]
        for option in options:
            if option not in self.option_vectors:
                self.option_vectors[option] = self.embed(option.replace("_", " "))
        cosines = np.stack([self.option_vectors[option] for option in options]) @ self.embed(ask["state"]["text"])
        weights = np.exp(SHARPNESS * cosines)
        probabilities = dict(zip(options, (weights / weights.sum()).tolist(), strict=True))
        return {question["id"]: {"choice": options[int(cosines.argmax())], "probabilities": probabilities}}

    def embed(self, text: str) -> NDArray[np.float64]:
        """The mean of the tokens' vectors, scaled to a length of 1."""
        padded = self.tokenizer.encode(text)
        ids = np.array([padded.ids[: sum(padded.attention_mask)]], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = self.model.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(vector / np.linalg.norm(vector), dtype=np.float64)


player = NearestOption(Path(sys.argv[1]))
for line in sys.stdin:
    print(json.dumps(player.answer(json.loads(line))), flush=True)
