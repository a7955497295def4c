<?xml version="1.0"?>
<package format="3">
  <name>agent_planner</name>
  <version>0.1.0</version>
  <description>Orders in English or French become robot motion that is proven free, offline.</description>
  <maintainer email="maintainers@example.org">agent_planner maintainers</maintainer>
  <license>Apache-2.0</license>
  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
