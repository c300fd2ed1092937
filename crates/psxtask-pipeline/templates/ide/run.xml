<component name="ProjectRunConfigurationManager">
  <configuration default="false" name="{{label}}" type="ShConfigurationType">
    <option name="SCRIPT_TEXT" value="{{command}}" />
    <option name="INDEPENDENT_SCRIPT_WORKING_DIRECTORY" value="true" />
    <option name="SCRIPT_WORKING_DIRECTORY" value="$PROJECT_DIR$" />
    <option name="EXECUTE_IN_TERMINAL" value="true" />
    <option name="EXECUTE_SCRIPT_FILE" value="false" />
    <method v="2" />
  </configuration>
</component>
