package browser

import "slices"

type comparisonPage struct {
	Names       [2]string   `json:"runs"`
	Before      *score      `json:"before"`
	After       *score      `json:"after"`
	Fixed       int         `json:"fixed"`
	Broken      int         `json:"broken"`
	Unpaired    int         `json:"unpaired"`
	P           float64     `json:"p"`
	Significant bool        `json:"significant"`
	Changes     []changeRow `json:"changes"`
	Pager       pager       `json:"pager"`
}

type changeRow struct {
	Before caseRow `json:"before"`
	After  caseRow `json:"after"`
}

func showComparison(rq *request, p *comparisonPage) error {
	p.Names = [2]string{rq.Get("before"), rq.Get("after")}
	before, err := findRun(rq, "before")
	if err != nil {
		return err
	}
	after, err := findRun(rq, "after")
	if err != nil {
		return err
	}
	c, err := rq.store.Compare(before, after)
	if err != nil {
		return err
	}
	p.Before, p.After, p.Fixed, p.Broken = scoreOf(c.Before), scoreOf(c.After), len(c.Fixed), len(c.Broken)
	p.Unpaired, p.P, p.Significant = c.Unpaired, c.P, c.Significant()
	changes := slices.Concat(c.Broken, c.Fixed)
	switch rq.Get("show") {
	case "fixed":
		changes = c.Fixed
	case "broken":
		changes = c.Broken
	}
	changes, p.Pager = paginate(rq.address, changes, casesPerPage)
	p.Pager.at("cases")
	for _, change := range changes {
		p.Changes = append(p.Changes, changeRow{caseRow{change.Before, caseList{run: before}.link(change.Before)}, caseRow{change.After, caseList{run: after}.link(change.After)}})
	}
	return nil
}
