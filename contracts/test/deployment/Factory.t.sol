// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {DeploymentFactory} from "../../src/DeploymentFactory.sol";
import {VM} from "../support/Vm.sol";

contract FactoryTest {
    /// @dev Creation code that returns one byte, and creation code that reverts.
    bytes private constant WORKS = hex"60015ff3";
    bytes private constant FAILS = hex"5f5ffd";

    DeploymentFactory private factory = new DeploymentFactory("salt");

    function testAFailedCreationLeavesItsAddressFree() public {
        VM.assertEq(factory.create(0, WORKS), VM.computeCreateAddress(address(factory), 1));
        VM.expectRevert(abi.encodeWithSelector(DeploymentFactory.CreationFailed.selector, 1));
        factory.create(1, FAILS);
        VM.assertEq(factory.create(1, WORKS), VM.computeCreateAddress(address(factory), 2));
    }

    function testRefusesARepeatAndAGap(uint256 index) public {
        factory.create(0, WORKS);
        VM.assume(index != 1);
        VM.expectRevert(abi.encodeWithSelector(DeploymentFactory.OutOfTurn.selector, index, 1));
        factory.create(index, WORKS);
    }

    function testOnlyTheDeployerCreates(address caller) public {
        VM.assume(caller != address(this));
        VM.expectRevert(abi.encodeWithSelector(DeploymentFactory.NotDeployer.selector, caller));
        VM.prank(caller);
        factory.create(0, WORKS);
    }
}
