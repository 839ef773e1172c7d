package vocab

// Saved runs. A case is one thing that can be right or wrong: a question, a link, a line of a guide, or what a step does to a thing.
var (
	Run        = define("saved_run", "a saved run, and its task: answer, label, steps, tracking or manuals", "Run", "Task")
	RunSetting = define("run_setting", "what a run was made with: rules, rules_text, roles, source or only", "Run", "Setting", "Value")
	RunCase    = define("run_case", "a case of a run, numbered from 1", "Run", "Number", "Case")
	RunRule    = define("run_rule", "a rule that labelled a link of a run, as it was written", "Run", "Rule", "Text")
	RunUnit    = define("run_unit", "a discourse unit of a run, numbered from 1", "Run", "Number", "File", "Line", "Text")
	RunEvent   = define("run_event", "an event in a unit of a run, in words", "Run", "Unit", "Verb", "Class", "Arguments")

	CaseOrigin    = define("case_origin", "a case's id in its file, and where it stands", "Case", "Id", "File", "Line")
	CasePassage   = define("case_passage", "the text that a question is about", "Case", "Text")
	CaseText      = define("case_text", "a question's stem, a link's two units with ' | ' between, or a line or sentence", "Case", "Text")
	CaseGold      = define("case_gold", "the right option's label, or the annotated relation", "Case", "Label")
	CasePredicted = define("case_predicted", "the option or relation that the rules chose, if any", "Case", "Label", "Confidence")
	CaseWrong     = define("case_wrong", "a case with a gold label that the rules did not choose", "Case")
	CaseOption    = define("case_option", "an option of a saved question", "Case", "Label", "Text")
	CaseScore     = define("case_score", "the score of an option, if it got one", "Case", "Label", "Score")
	CaseFiller    = define("case_filler", "the words that filled a role in a saved question", "Case", "Role", "Text")
	CaseUnknown   = define("case_unknown", "a question whose right option named nothing in the store", "Case")
	CaseMatch     = define("case_match", "a role in which the right option had evidence, or word for evidence in no role", "Case", "Role")
	CaseTrait     = define("case_trait", "how a case was worked out, or what it is like; its cause follows from these", "Case", "Name", "Value")
	CaseLink      = define("case_link", "a saved link's units by number, its nucleus and head, and its rule", "Case", "First", "Second", "Nucleus", "Head", "Rule")
)

var runs = []*Predicate{
	Run, RunSetting, RunCase, RunRule, RunUnit, RunEvent,
	CaseOrigin, CaseText, CasePassage, CaseGold, CasePredicted, CaseWrong, CaseOption, CaseScore, CaseFiller, CaseUnknown, CaseMatch, CaseTrait, CaseLink,
}
