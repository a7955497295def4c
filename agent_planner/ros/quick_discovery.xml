<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS announces a participant every 3 s; at 200 ms, `stop` finds the nodes at once. -->
<profiles xmlns="http://www.eprosima.com">
  <participant profile_name="agent_planner" is_default_profile="true">
    <rtps>
      <builtin>
        <discovery_config>
          <leaseAnnouncement>
            <sec>0</sec>
            <nanosec>200000000</nanosec>
          </leaseAnnouncement>
        </discovery_config>
      </builtin>
    </rtps>
  </participant>
</profiles>
