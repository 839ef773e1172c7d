<!-- A made-up class with numbered subevents, as VerbNet 3.4 writes them. -->
<VNCLASS ID="quax-901">
  <MEMBERS><MEMBER name="quax" wn=""/></MEMBERS>
  <THEMROLES><THEMROLE type="Agent"/><THEMROLE type="Theme"/></THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP"/>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/></SYNTAX>
      <SEMANTICS>
        <PRED bool="!" value="shiny"><ARGS><ARG type="Event" value="e1"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
        <PRED value="do"><ARGS><ARG type="Event" value="e2"/><ARG type="ThemRole" value="Agent"/></ARGS></PRED>
        <PRED value="spin"><ARGS><ARG type="Event" value="ë3"/><ARG type="ThemRole" value="Theme "/></ARGS></PRED>
        <PRED value="shiny"><ARGS><ARG type="Event" value="e4"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
        <PRED value="cause"><ARGS><ARG type="Event" value="e2"/><ARG type="Event" value="ë3"/></ARGS></PRED>
        <PRED value="co-temporal"><ARGS><ARG type="Event" value="e2"/><ARG type="Event" value="ë3"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V"/>
      <SYNTAX><NP value="Theme"/><VERB/></SYNTAX>
      <SEMANTICS>
        <PRED bool="!" value="shiny"><ARGS><ARG type="Event" value="e1"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
        <PRED value="shiny"><ARGS><ARG type="Event" value="e2"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
  </FRAMES>
</VNCLASS>
