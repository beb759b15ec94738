"""Each diagnosis of the practice marker, as it is said of a class."""

SLIPS = {
    "tie_rule": "{share} used another rule for a sum of 0.",
    "no_update": "{share} missed an update.",
    "bias_not_updated": "{share} left the bias as it was.",
    "updated_when_right": "{share} updated on a row that was right.",
    "sign_flipped": "{share} flipped the sign of the update.",
    "rate_omitted": "{share} left out the rate.",
    "other_coding": "{share} mixed up 0/1 and −1/+1.",
    "other_rule": "{share} mixed up η·t·x and η·(t − y)·x.",
    "bias_sign_flipped": "{share} treated the bias as a threshold.",
    "fixed_bias_updated": "{share} updated a fixed bias.",
    "bias_rate_omitted": "{share} moved the bias without the rate.",
    "weights_not_updated": "{share} updated only the bias.",
    "inputs_ignored": "{share} moved every weight alike.",
    "repeats_ignored": "{share} counted an input above 1 just once.",
    "bias_per_input": "{share} updated the bias once for each input.",
    "change_only": "{share} wrote the change, not the new weights.",
    "rate_twice": "{share} used the rate twice.",
    "sum_for_output": "{share} used the sum in place of the output.",
    "output_for_sum": "{share} used the output in place of the sum.",
    "bias_not_in_sum": "{share} left the bias out of the sum.",
    "bias_subtracted": "{share} subtracted the bias in the sum.",
    "minus_times_minus": "{share} took minus times minus as minus.",
    "inputs_as_ones": "{share} counted every input as 1.",
    "weights_swapped": "{share} wrote the weights in reverse.",
    "wrong_row": "{share} updated with another row’s inputs.",
    "old_weights": "{share} went back to the starting weights.",
    "output_reversed": "{share} read the step function backwards.",
    "rounded": "{share} rounded an exact number.",
    "spare_rows": "{share} picked more rows than the conflict needs.",
}
WRONG_SIDE = "{share} made the wrong side fire."  # a gate has no update to flip


def slip_sentence(diagnosis: str, kind: str, share: float) -> str:
    """
    >>> slip_sentence("bias_not_updated", "table", 7 / 17)
    '41% left the bias as it was.'
    """
    sentence = WRONG_SIDE if (kind, diagnosis) == ("gate", "sign_flipped") else SLIPS[diagnosis]
    return sentence.format(share=f"{max(share, 0.01):.0%}")
