% Which plants thrive in a made-up garden?
:- modeh(1, thrives(+plant)).
:- modeb(1, grows_in(+plant, -bed)).
:- modeb(1, light(+plant, #light)).
:- modeb(1, waterings(+plant, -count)).
:- modeb(1, soil(+bed, #soil)).
:- modeb(1, gteq(+count, #count)).
:- modeb(1, lteq(+count, #count)).

soil(north, clay).
soil(middle, loam).
soil(south, sand).

grows_in(fern, north). light(fern, shade). waterings(fern, 6).
grows_in(hosta, middle). light(hosta, shade). waterings(hosta, 7).
grows_in(moss, north). light(moss, shade). waterings(moss, 9).
grows_in(astilbe, middle). light(astilbe, shade). waterings(astilbe, 5).
grows_in(ivy, south). light(ivy, shade). waterings(ivy, 5).
grows_in(foxglove, middle). light(foxglove, shade). waterings(foxglove, 8).
grows_in(hellebore, north). light(hellebore, shade). waterings(hellebore, 2).
grows_in(cyclamen, south). light(cyclamen, shade). waterings(cyclamen, 1).
grows_in(violet, middle). light(violet, shade). waterings(violet, 3).
grows_in(primrose, north). light(primrose, shade). waterings(primrose, 4).
grows_in(thyme, south). light(thyme, sun). waterings(thyme, 1).
grows_in(lavender, south). light(lavender, sun). waterings(lavender, 2).
grows_in(sage, south). light(sage, sun). waterings(sage, 6).
grows_in(rosemary, south). light(rosemary, sun). waterings(rosemary, 3).
grows_in(yarrow, south). light(yarrow, sun). waterings(yarrow, 8).
grows_in(rose, north). light(rose, sun). waterings(rose, 7).
grows_in(dahlia, middle). light(dahlia, sun). waterings(dahlia, 5).
grows_in(peony, north). light(peony, sun). waterings(peony, 2).
grows_in(aster, middle). light(aster, sun). waterings(aster, 9).
grows_in(tulip, middle). light(tulip, sun). waterings(tulip, 3).
