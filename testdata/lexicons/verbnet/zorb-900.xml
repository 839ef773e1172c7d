<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up class with phases, as VerbNet 3.3 writes them. -->
<VNCLASS ID="zorb-900">
  <MEMBERS><MEMBER name="zorb" wn=""/></MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS logic="or"><SELRESTR Value="+" type="animate"/>
      <SELRESTRS><SELRESTR Value="+" type="location"/><SELRESTR Value="-" type="region"/></SELRESTRS></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"><SELRESTRS/></THEMROLE>
    <THEMROLE type="Co-Agent"><SELRESTRS/></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP.co-agent"/>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP value="to out_of"/><NP value="Co-Agent"/></SYNTAX>
      <SEMANTICS>
        <PRED value="path_rel"><ARGS><ARG type="Event" value="start(E)"/><ARG type="ThemRole" value="Theme"/><ARG type="ThemRole" value="?Source"/><ARG type="Constant" value="ch_of_poss"/><ARG type="Constant" value="prep"/></ARGS></PRED>
        <PRED value="path_rel"><ARGS><ARG type="Event" value="end(E)"/><ARG type="ThemRole" value="Co-Agent"/><ARG type="ThemRole" value="Theme"/><ARG type="Constant" value="ch_of_poss"/><ARG type="Constant" value="prep"/></ARGS></PRED>
        <PRED value="equals"><ARGS><ARG type="ThemRole" value="Agent"/><ARG type="ThemRole" value="Source"/></ARGS></PRED>
        <PRED bool="!" value="cold"><ARGS><ARG type="Event" value="result(E)"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
        <PRED value="cause"><ARGS><ARG type="ThemRole" value="Agent"/><ARG type="Event" value="E"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
  </FRAMES>
  <SUBCLASSES>
    <VNSUBCLASS ID="zorb-900-1">
      <MEMBERS><MEMBER name="zorb_up" wn="?cook%2:30:00"/></MEMBERS>
      <THEMROLES><THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="comestible"/></SELRESTRS></THEMROLE></THEMROLES>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>
