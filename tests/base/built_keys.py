"""The message keys that the source builds with f-strings: each pattern, and all that can fill its blank."""

from perceptron_nb.activities import playground, quiz_scene
from perceptron_nb.homework import verdict
from perceptron_nb.homework.sheets import SHEETS
from perceptron_nb.stage.widget import WORDS
from perceptron_nb.topics.crf.run import EPOCHS
from perceptron_nb.topics.deeplift.run import RULES

KEEPERS = "pocket averaged voted"
SWEEPS = "forward backward posteriors viterbi"
SHOWN = [
    f"{sheet}_{q.name}" for sheet, questions in SHEETS.items() for q in questions if q.by_hand or q.details
]

# A text stands for its words.
FILLINGS = {
    "board.{}": [*playground.ORDERS, "plus", "minus", "place", "flip", "delete"],
    "board.preset_{}": ["prompt", *playground.PRESETS],
    "control.{}": "exchange share noise order seed margin tilt test_size text kernel eps lam mu first "
    "second rule "
    "reference image hidden "
    "x1 x2 table",
    "crf.{}": EPOCHS,
    "data.{}": "adelie chinstrap good bad person place",
    "data.mass_{}": "kg g",
    "deeplift.{}": RULES,
    "deeplift.slope_{}": RULES,
    "evaluation.{}": "train test",
    "evaluation.{}_error": "train test",
    "geometry.{}": "data_space weight_space",
    "geometry.rising_{}": "trick feature",
    "grade.{}": "attention absent misconceptions written meaning id name students unwritten changes "
    "student was now late lateness",
    "help.{}": "program lab sync links colab lang lab_folder no_browser port sync_folder check accept run "
    "repository "
    "branch hub assign homework assign_folder question grade submissions key out roster unsafe fetch site "
    "site_folder site_lessons questions chosen title quiz quiz_folder spare desk desk_folder "
    "then_desk grade_column comment_column worksheet lesson worksheet_file",
    "hmm.{}": SWEEPS,
    "hmm.{}_done": SWEEPS,
    "hmm.{}_{}": "first_hmm in_hmm out_hmm first_crf in_crf out_crf",
    "hw.{}": [*verdict.FAULTS, *verdict.UNDECIDED, "smallest", "expected", "actual"],
    "hw.{}_{}": SHOWN,
    "hw.{}_rubric": SHEETS,
    "kernels.{}_space": "input feature",
    "logistic.{}": "converged endless stopped hovering",
    "multiclass.image_{}": "add subtract",
    "multiclass.words_{}": "none unknown all_known",
    "noise.{}": KEEPERS,
    "noise.step_{}": KEEPERS,
    "quiz.{}": [*quiz_scene.PREDICTIONS, *quiz_scene.UPDATES, "restart"],
    "quiz.why_{}": "above below tie keep add subtract must_move must_add must_subtract",
    "stage.{}": [*WORDS, "back", "next", "step"],
    "status.{}": "unreadable not_a_notebook too_large wrong_homework wrong_class no_id "
    "grader_failed duplicate_id "
    "mismatched_id not_in_roster changed_since_marked undecided unknown_sender several_files damaged_file "
    "not_turned_in saw_tick bad_mark lost_text typed_total regraded odd_total old_copy same_slip "
    "other_in_lms",
    "sync.{}": "copied added created stale conflict deleted order type drift old_tab unknown",
    "table.{}": "text decimal gap empty",
    "table.why_{}": "text id sparse unchosen maybe_id",
    "trees.{}": "no_bracket extra no_label unclosed too_big",
    "upload.{}": "sheet header decimal label positive",
    "upload.header_{}": "none true false",
    "watch.is_{}": "right variant wrong early",
}
IN_TEMPLATES = {"site.previous", "site.next"}  # the site's page builds these two


def built_keys():
    for pattern, fillings in FILLINGS.items():
        for filling in fillings.split() if isinstance(fillings, str) else fillings:
            yield pattern.replace("{}_{}", "{}").format(filling)
